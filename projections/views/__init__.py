"""What is shown of a campaign, as structs. Their fields are the keys of the JSON."""
