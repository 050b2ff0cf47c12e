"""Gradebooks as Canvas and Moodle export them."""

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,HW10 (76),Homework 1 (77),Notes,Current Score
,,,,,,Manual Posting,,
    Points Possible,,,,,5.00,10.00,,(read only)
"One, Student",101,0001,s001,A,3.50,,- see me,70.00
"둘, 학생",102,0002,s002,A,,,,
"Three, Student",103,0003,s003,A,,4.00,,
"Four, Student",104,0004,s004,A,,EX,,
"Five, Student",105,0005,s005,A,,,,
"""
WORKSHEET = """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 7,Student Öne,s001@example.org,Submitted for grading,,100.00,-,- see me
Participant 8,Student Two,s002@example.org,Submitted for grading,,100.00,-,
"""  # noqa: E501
ALL_GRADES = """\
First name,Last name,ID number,Email address,Assignment: hw1 (Real),Course total (Real)
Student,Öne,1,s001@example.org,-,-
Student,Two,2,s002@example.org,-,-
Student,Two,3,s003@example.org,-,-
"""
