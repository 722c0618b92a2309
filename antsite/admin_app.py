from django.contrib.admin import apps


class StaffAdmin(apps.AdminConfig):
    default_site = "antsite.admin_site.StaffSite"
