from typing import Any

from django.contrib import admin
from django.http import HttpRequest


class ActionsOnly(admin.ModelAdmin):  # type: ignore[type-arg]
    """Rows change through actions alone, which keep clocks, ratings and sockets in step."""

    def get_object(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        # PostgreSQL raises an error on being asked for text that holds a NUL.
        return (
            None if "\0" in object_id else super().get_object(request, object_id, *args, **kwargs)
        )

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_act_permission(self, request: HttpRequest) -> bool:
        return super().has_change_permission(request)
