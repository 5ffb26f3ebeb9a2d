"""One list of questions, played alone and once: the daily quiz, challenges by link, homework and revision."""
