# The course's settings. Pages, deck, notebooks and grader all read them from here.
course: DS701
session: Session 14
date: 2026-10-21
# The day that the homework's notebooks appear. Left empty, they never do.
homework_date: ""
sections: [A1, B1]
# The public GitHub repository that serves the site, as https://github.com/OWNER/NAME.
repository: ""
# The site's address, if it is not that repository's on GitHub Pages, as https://example.edu/ds701/.
site: ""
