"""The quiz modes, one file each."""

from games.modes import (
    capoeira,
    cime,
    duel,
    echappee,
    estocade,
    identification,
    jackpot,
    marathon,
    panier,
    randonnee_lexicale,
    relais,
    saut_patriotique,
    self_paced,
    smash_a,
    smash_b,
    sprint_final,
    sudden_death,
    tirs_au_but,
)

MODES = {
    module.MODE.slug: module.MODE
    for module in (
        smash_a,
        smash_b,
        panier,
        relais,
        duel,
        saut_patriotique,
        echappee,
        estocade,
        marathon,
        jackpot,
        tirs_au_but,
        capoeira,
        cime,
        randonnee_lexicale,
        identification,
        sprint_final,
    )
}
# What the engine can run: the others are rounds too, but nobody can open a room on them.
ROUNDS = MODES | {mode.slug: mode for mode in (sudden_death.MODE, *self_paced.USES)}
