"""What every command shares: options, the campaign, prompts and output."""
