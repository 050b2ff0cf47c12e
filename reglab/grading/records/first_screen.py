"""The Formgrader's first screen. A course folder's nbgrader_config.py installs it.

nbgrader's own screens count the files in submitted/ and offer to collect, run and release them.
We use none of that, so they would show no submissions, and buttons that do not apply.
"""

from nbgrader.server_extensions.formgrader import base, handlers
from tornado import web

REPLACED = (
    handlers.ManageAssignmentsHandler,
    handlers.ManageSubmissionsHandler,
    handlers.GradebookAssignmentsHandler,
    handlers.GradebookNotebooksHandler,
)
PAGE = """{% extends "gradebook_base.tpl" %}
{% block sidebar %}
<li class="active"><a href="{{ base_url }}/formgrader/gradebook">Manual Grading</a></li>
<li><a href="{{ base_url }}/formgrader/manage_students">Manage Students</a></li>
{% endblock %}
{% block messages %}
<p>Choose a homework, and mark what waits. Then run <code>reglab grade</code> again to bring the
marks in. Students who have no one notebook to mark are not here: that command lists them.</p>
{% endblock %}
{% block table_header %}
<tr><th>Homework</th><th>Notebooks</th><th>Waiting for you</th></tr>
{% endblock %}
{% block table_body %}
{% for name, notebook, total, waiting in homeworks %}
<tr>
<td><a href="{{ base_url }}/formgrader/gradebook/{{ name|urlencode }}/{{ notebook|urlencode }}">
{{- name|e }}</a></td>
<td>{{ total }}</td><td>{{ waiting }}</td>
</tr>
{% endfor %}
{% endblock %}
"""


class FirstScreen(base.BaseHandler):
    @web.authenticated
    @base.check_xsrf
    @base.check_notebook_dir
    def get(self, *_: str) -> None:
        homeworks = []
        for assignment in self.gradebook.assignments:
            for notebook in assignment.notebooks:
                waiting = sum(bool(each.needs_manual_grade) for each in notebook.submissions)
                homeworks.append(
                    (assignment.name, notebook.name, len(notebook.submissions), waiting)
                )
        page = self.settings["nbgrader_jinja2_env"].from_string(PAGE)
        self.write(page.render(base_url=self.base_url, homeworks=homeworks))


def forget_what_was_read(handler: base.BaseHandler) -> None:
    """The Formgrader keeps one connection open, and `reglab grade` may run between two pages."""
    if database := handler.settings.get("nbgrader_gradebook"):
        database.db.expire_all()


def install() -> None:
    base.BaseHandler.on_finish = forget_what_was_read
    for at, (pattern, handler, *_) in enumerate(handlers.default_handlers):
        if handler in REPLACED:
            handlers.default_handlers[at] = pattern, FirstScreen
