"""What the initiative screen and the duel screen share."""
