"""From entries to answers: the timeline, the log, explanations, replays and audits."""
