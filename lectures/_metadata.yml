notebook-download: true
search-weight: 1
