"""A bot that plays one campaign in one channel. Nothing else imports it."""
