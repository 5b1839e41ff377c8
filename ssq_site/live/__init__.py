"""What any live page needs: versions, tickets and the quiet poll."""
