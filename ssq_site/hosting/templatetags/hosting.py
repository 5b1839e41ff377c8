from django import template

from ssq_site.hosting.backups import failures

register = template.Library()
register.simple_tag(failures.get_failure, name="get_backup_failure")
