"""The task runner: files of tasks, judged and reported."""
