"""What every analysis that learns a target shares: its settings, study, trials and controls."""
