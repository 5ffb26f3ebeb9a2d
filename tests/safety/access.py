"""Who gets past each route's door, when what it names belongs to somebody else.

The organiser runs the tournament that is named; nobody else has a part in anything. Getting in means any answer but
401, 403, 404 or a redirection to log in. `POST:/route` singles out a method, and `*` covers one model's admin pages.
"""

EVERYONE = ("visitor", "guest", "stranger", "editor", "organiser")
PLAYERS = ("guest", "stranger", "editor", "organiser")
ACCOUNTS = ("stranger", "editor", "organiser")
STAFF = ("editor", "organiser")
EDITOR = ("editor",)
ORGANISER = ("organiser",)
# Those whose room, match or wallet it is, or administrators.
INSIDERS = ()

ACCESS = {
    EVERYONE: """
        / /healthz /api/schema /api/docs /language /guest /signup /login /logout /admin/login/ /admin/logout/
        /password-reset /password-reset/{uid}/{token} /api/auth/register /api/auth/guest /api/auth/login
        /api/auth/password-reset /api/auth/password-reset/confirm
        /players/{user_id} /players/{user_id}/games /photos/{name}.jpg /friends /leaderboard /invite/{code}
        /api/players/{user_id}/games /api/players/{user_id}/ratings /api/leaderboard
        /join /quick /r/{code} /r/{code}/projector /r/{code}/join /r/{code}/summary /r/{code}/replay
        /previews/{token}.jpg /menu /quiz /play /rules /quiz/{slug} /media/{token}
        /api/modes /api/questions/themes /words /words/rules /words/new
        /tournaments /tournaments/{ref} /tournaments/{ref}/bracket /tournaments/{ref}/projector
        /tournaments/{ref}/standings GET:/api/tournaments GET:/api/tournaments/{ref} /api/tournaments/{ref}/standings
        /tournaments/{ref}/scorers /api/tournaments/{ref}/scorers /claim/{key} /tournaments/organise
        /teams /teams/{team_id} /teams/join/{invite} /crests/{name}.{extension} /code /api/auth/code
        /tournaments/{ref}/calendar /matches/{match_id} /calendars/{secret}.ics
        /tournaments/{ref}/groups /tournaments/{ref}/print /api/tournaments/{ref}/groups /api/tournaments/{ref}/bracket
        /tournaments/{ref}/bracket.png /tournaments/{ref}/standings.png
        /packs /manifest.webmanifest /sw.js /offline /terms /privacy /contact /verify/{token}
        /tribune /r/{code}/tribune/join
        /daily /daily/play /daily/{key} /challenges /q/{key} /q/{key}/play /revision
        /ws/games/{code}/page /ws/tournaments/{ref}
    """,
    PLAYERS: """
        /account /account/data /account/delete /api/auth/me /inbox /friends/blocked /players/{user_id}/do/{verb}
        /players/{user_id}/block /inbox/settings /inbox/push /inbox/push/stop
        /r/{code}/friends /quick/{kind}/{variant} /api/quick-play DELETE:/api/quick-play/{search_id}
        /api/games /api/games/{code} /api/games/{code}/join
        /words/searches/{search_id}/cancel /api/wordgame/games /api/wordgame/games/{code}/moves /api/wordgame/words
        /api/wordgame/proposals /api/wordgame/players/{user_id} GET:/api/wordgame/tournaments
        /api/matches/{match_id} /api/matches/my/matches /api/my/registrations /api/game-accounts
        /api/tournaments/{ref}/participants /api/tournaments/{ref}/rounds /api/tournaments/{ref}/withdraw
        /api/tournaments/{ref}/check-in /api/tournaments/{ref}/waiting-list
        GET:/api/teams /api/teams/join GET:/api/teams/{team_id} /api/games/{code}/teams /api/games/{code}/lineup
        /api/games/{code}/substitutions POST:/api/teams
        /matches/mine /tournaments/{ref}/step-down
        /api/badge-applications /r/{code}/report-quiz /packs/link/{link} /api/packs
        /tribune/reports
        /homework /revision/play /api/daily /api/self-paced /api/self-paced/{key} /api/self-paced/{key}/play
        /ws/me /ws/games/{code}/events
    """,
    ACCOUNTS: """
        /teams/new
        /packs/new /packs/import /packs/template.{format_name}
        /account/confirm /account/second-factor /account/second-factor/setup /account/verify /account/sessions
        /account/photo /account/email /account/password /admin/password_change/
        /players/{user_id}/messages /r/{code}/invitation/accept /r/{code}/invitation/decline
        /wallet /wallet/statement /wallet/statement.csv /wallet/stars /wallet/top-up /wallet/withdraw /wallet/referral
        /api/wallet /api/wallet/statement /api/wallet/stars /api/wallet/referral /api/wallet/funding
        /api/wallet/checkout /tournaments/{ref}/pay
        /words/friends /words/tournaments/new /words/tournaments/random POST:/api/wordgame/tournaments
        /tournaments/mine /tournaments/{ref}/register /tournaments/{ref}/withdraw /game-accounts
        /api/tournaments/{ref}/register /tournaments/{ref}/check-in
    """,
    STAFF: "/admin/ /admin/jsi18n/ /admin/password_change/done/",
    EDITOR: """
        /admin/{app_label}/ /admin/questions/theme/* /admin/questions/category/* /admin/questions/batch/*
        /admin/questions/upload/* /admin/questions/question/* /admin/questions/report/*
    """,
    ORGANISER: """
        POST:/api/tournaments PATCH:/api/tournaments/{ref} /api/tournaments/my/tournaments
        /api/tournaments/{ref}/publish /api/tournaments/{ref}/seed /api/tournaments/{ref}/start
        /api/tournaments/{ref}/disqualify /api/tournaments/{ref}/disputes /api/tournaments/{ref}/draw
        /api/tournaments/{ref}/disputes/{dispute_id}/settle /api/matches/{match_id}/enter-score
        /api/matches/{match_id}/forfeit GET:/api/matches/{match_id}/messages GET:/api/matches/{match_id}/evidence
        GET:/api/matches/{match_id}/reports GET:/api/matches/{match_id}/disputes /storage/{path}
        PATCH:/api/matches/{match_id} /api/tournaments/{ref}/rounds/{number}
        /admin/tournaments/tournament/* /admin/tournaments/match/* /admin/tournaments/deed/*
        /admin/tournaments/dispute/*
    """,
    INSIDERS: """
        /packs/{pack_id} /packs/{pack_id}/play /packs/{pack_id}/settings /packs/{pack_id}/delete /packs/{pack_id}/copy
        /packs/{pack_id}/export.{format_name} /packs/{pack_id}/preview /packs/{pack_id}/bank /packs/{pack_id}/leave
        /packs/{pack_id}/report /packs/{pack_id}/questions/* /packs/{pack_id}/import* /packs/{pack_id}/sharing*
        /api/packs/{pack_id} /api/packs/{pack_id}/questions/{question_id}/media /admin/packs/packreport/*
        /media/{signature}/{name}
        /r/{code}/tribune/host /r/{code}/tribune/players /r/{code}/tribune/answers /r/{code}/report
        /r/{code}/report/{format_name} /r/{code}/tribune/mine /api/games/{code}/report
        /homework/new/{pack_id} /q/{key}/report /q/{key}/report.{format_name} /q/{key}/date /q/{key}/close
        /q/{key}/delete
        /setup/{token} /api/auth/logout /login/code /admin/accounts/auditentry/* /admin/accounts/sitepage/*
        /chat/{key} /chat/{key}/before/{before} /chat/{key}/report/{message_id} /players/{user_id}/challenge
        /r/{code}/rematch /r/{code}/do/{verb} /r/{code}/invite/{user_id} /r/{code}/questions/{number}/report
        /api/games/{code}/bots /api/games/{code}/start /api/games/{code}/rematch
        /api/quick-play/{search_id} /api/quick-play/{search_id}/bot
        /wallet/operations/{transfer_id} /wallet/requests/{funding_id} /webhooks/fedapay
        /words/tournaments/{tournament_id} /words/tournaments/{tournament_id}/invite
        /words/tournaments/{tournament_id}/{verb} /api/wordgame/games/{code}/resign
        /api/wordgame/tournaments/{tournament_id} /api/wordgame/tournaments/{tournament_id}/invite
        /api/wordgame/tournaments/{tournament_id}/{verb}
        /api/tournaments/{ref}/cancel /api/matches/{match_id}/messages /api/matches/{match_id}/evidence
        /api/matches/{match_id}/reports /api/matches/{match_id}/disputes
        /matches/{match_id}/consent /api/matches/{match_id}/consent /teams/{team_id}/calendar
        /teams/{team_id}/manage /teams/{team_id}/edit /teams/{team_id}/do/{verb} /teams/{team_id}/pupils
        /teams/{team_id}/cards /r/{code}/teams/{team_id} /api/teams/{team_id} /api/teams/{team_id}/crest
        /api/teams/{team_id}/invite /api/teams/{team_id}/captain /api/teams/{team_id}/coach /api/teams/{team_id}/pupils
        /api/teams/{team_id}/players/{user_id} /api/teams/{team_id}/players/{user_id}/code /admin/teams/team/*
        /game-accounts/{account_id}/remove /api/game-accounts/{account_id}
        /admin/accounts/user/* /admin/accounts/badge/* /admin/social/report/* /admin/social/sanction/*
        /admin/social/mail/* /admin/wallet/account/* /admin/wallet/transfer/* /admin/wallet/funding/*
        /admin/wallet/instructions/* /admin/wordgame/word/* /admin/wordgame/wordlist/*
        /admin/tournaments/badgeapplication/*
        /metrics /admin/autocomplete/ /admin/r/{content_type_id}/{object_id}/ /admin/{url}
    """,
}

# These need something that the walk does not bring, such as a token, so they refuse the insider too.
SHUT = {
    "/webhooks/fedapay",
    "/setup/{token}",
    "/login/code",
    "/api/auth/logout",
    "/metrics",
    "/admin/autocomplete/",
    "/admin/r/{content_type_id}/{object_id}/",
    "/admin/{url}",
}
