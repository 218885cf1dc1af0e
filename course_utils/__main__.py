"""`python -m course_utils [FOLDER]` is the same as `regression-course [FOLDER]`."""

from course_utils.start import main

if __name__ == "__main__":
    main()
