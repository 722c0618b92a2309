from django.db import models


class QueuedMail(models.Model):
    """One mail for one address, until the mail server has taken it."""

    recipient = models.TextField()
    content = models.BinaryField(help_text="Headers and body, without the sender.")
    is_bulk = models.BooleanField(default=False, help_text="It waits for all other mail.")
    sent_for = models.BigIntegerField(null=True, help_text="The id of a bulk mail's director.")
    created_at = models.DateTimeField()
    due_at = models.DateTimeField(db_index=True)
    tries = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Mail {self.pk}"
