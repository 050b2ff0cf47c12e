"""What each lesson draws and which sliders drive it: one file a lesson.

`style` says what each colour means, `panels` lays figures out and `marks` draws on them. `shared`
has the larger pieces that several lessons draw.
"""
