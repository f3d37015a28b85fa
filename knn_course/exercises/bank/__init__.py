"""The course's exercises, solutions and all: lessonNN_topic.py, and lessonNN_questions.py.

If you are a student, try `hint` before you read on.
"""
