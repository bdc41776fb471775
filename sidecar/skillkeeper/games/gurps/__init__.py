"""GURPS Simplified Skill Maintenance: skills that went unused in an adventure may fade in the downtime after it."""
