"""Taking letters in by IMAP or SMTP, and turning their bytes into lines."""
