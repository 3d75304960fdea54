"""Ada's training, meals and weight in the autumn of 2026. All of it is made up."""

import os
from datetime import UTC, date, datetime, time, timedelta

from django.contrib.auth.models import User
from wger.core.models import Language
from wger.exercises.models import Exercise, ExerciseBase, ExerciseCategory
from wger.manager.models import Day, Schedule, ScheduleStep, Set, Setting, Workout, WorkoutLog, WorkoutSession
from wger.nutrition.models import Ingredient, LogItem, Meal, MealItem, NutritionPlan
from wger.weight.models import WeightEntry

EXERCISES = {
    "Abs": ["Crunches", "Dead Bug", "Hanging Leg Raises", "Plank"],
    "Arms": ["Biceps Curls", "Dips", "Hammer Curls", "Triceps Machine"],
    "Back": ["Deadlifts", "Lat Pulldown", "Pull-ups", "Seated Row", "Superman"],
    "Calves": ["Jumping Jacks", "Standing Calf Raises"],
    "Chest": ["Bench Press", "Burpees", "Incline Bench Press", "Push-ups"],
    "Legs": ["Front Squats", "Glute Bridge", "Leg Curl", "Leg Press", "Lunges", "Romanian Deadlift", "Squats"],
    "Shoulders": ["Lateral Raises", "Overhead Press", "Shrugs"],
}
# Name, goal and days. A day has a name, a weekday and exercises, each with its sets, repetitions and kilograms.
WORKOUTS = [
    ("Summer circuits", "Get outside", [("Park", 6, [("Burpees", 3, 12, None), ("Jumping Jacks", 3, 30, None)])]),
    ("Hotel room", "Keep moving when away", [("No kit", 2, [("Crunches", 3, 20, None), ("Superman", 3, 10, None)])]),
    ("Workout B", "Ease the lower back", [("Floor", 7, [("Glute Bridge", 3, 15, None), ("Dead Bug", 2, 10, None)])]),
    (
        "Winter strength",
        "Squat my own weight by spring",
        [
            ("Legs", 1, [("Squats", 4, 6, 50), ("Romanian Deadlift", 3, 8, 40), ("Standing Calf Raises", 3, 15, 20)]),
            ("Push", 3, [("Bench Press", 4, 8, 30), ("Lateral Raises", 3, 12, 5), ("Triceps Machine", 3, 10, 15)]),
            ("Pull", 5, [("Deadlifts", 3, 5, 65), ("Seated Row", 3, 10, 30), ("Hammer Curls", 3, 12, 8)]),
        ],
    ),
]
# Day of November, exercise, repetitions, kilograms and notes.
SESSIONS = [
    (2, "Squats", 6, 45, "First day back."),
    (4, "Bench Press", 8, 27.5, ""),
    (6, "Deadlifts", 5, 60, "Borrowed Sam's belt."),
    (9, "Squats", 6, 47.5, ""),
    (11, "Bench Press", 8, 30, "The gym was packed."),
    (13, "Deadlifts", 5, 72.5, "Slept well."),
    (16, "Squats", 6, 50, "Left knee a little stiff."),
    (18, "Bench Press", 6, 32.5, ""),
    (20, "Deadlifts", 5, 67.5, "Grip gave out."),
]
WEIGHTS = [71.8, 71.5, 71.6, 71.1, 70.7, 70.9, 70.4, 79.2, 69.9, 69.6]  # Each Monday from 5 October.
# Kilocalories, and grams of protein, carbohydrate and fat, in 100 g.
FOODS = {
    "Almonds": (610, 21, 7, 55),
    "Apple": (54, 0.4, 12, 0.3),
    "Banana": (92, 1.2, 21, 0.3),
    "Blueberries": (48, 0.7, 10.5, 0.3),
    "Broccoli": (34, 3.5, 3.5, 0.6),
    "Brown rice, cooked": (125, 2.8, 26, 1),
    "Cheddar": (412, 25, 0.1, 34.5),
    "Chicken breast": (148, 31, 0, 2.6),
    "Cottage cheese": (96, 11.5, 3.2, 4.1),
    "Egg, boiled": (143, 13, 0.5, 9.8),
    "Greek yoghurt": (97, 9, 4, 5),
    "Honey": (324, 0.3, 80, 0),
    "Lentils, cooked": (108, 8.8, 17, 0.6),
    "Milk, semi-skimmed": (48, 3.5, 4.7, 1.7),
    "Olive oil": (899, 0, 0, 99.9),
    "Pasta, cooked": (155, 5.5, 31, 0.9),
    "Peanut butter": (618, 26, 12, 52),
    "Porridge oats": (362, 11, 61, 8),
    "Salmon": (205, 22, 0, 13),
    "Sweet potato": (88, 1.4, 20, 0.2),
    "Wholemeal bread": (225, 10, 40, 2.6),
}
PLANS = {
    "Race week": [
        ("Breakfast", 7, {"Wholemeal bread": 90, "Honey": 20}),
        ("Dinner", 18, {"Pasta, cooked": 350, "Cheddar": 30}),
    ],
    "Everyday eating": [
        ("Breakfast", 7, {"Porridge oats": 60, "Milk, semi-skimmed": 250, "Honey": 15}),
        ("Lunch", 13, {"Chicken breast": 140, "Brown rice, cooked": 200, "Broccoli": 120}),
        ("Snack", 16, {"Greek yoghurt": 170, "Almonds": 30}),
        ("Dinner", 19, {"Salmon": 150, "Sweet potato": 280, "Olive oil": 10}),
    ],
}

english = Language.objects.get(short_name="en")
ada = User.objects.create_user("ada", "ada@example.org", os.environ["PASSWORD"], first_name="Ada", last_name="Byron")
ada.userprofile.age, ada.userprofile.height, ada.userprofile.gender = 36, 168, "2"
ada.userprofile.save()


def backdate(row, day):
    type(row).objects.filter(pk=row.pk).update(creation_date=day)


bases = {}
for category, names in EXERCISES.items():
    for name in names:
        bases[name] = ExerciseBase.objects.create(
            category=ExerciseCategory.objects.get(name=category), license_author="ada"
        )
        advice = f"For the {category.lower()}. Warm up first, and keep each repetition under control."
        Exercise.objects.create(
            exercise_base=bases[name], name=name, description=advice, language=english, license_author="ada"
        )

for month, (name, goal, days) in enumerate(WORKOUTS, 7):
    workout = Workout.objects.create(user=ada, name=name, description=goal)
    backdate(workout, date(2026, month, 26))
    for title, weekday, exercises in days:
        day = Day.objects.create(training=workout, description=title)
        day.day.add(weekday)
        for order, (what, sets, reps, weight) in enumerate(exercises, 1):
            group = Set.objects.create(exerciseday=day, sets=sets, order=order)
            Setting.objects.create(set=group, exercise_base=bases[what], reps=reps, weight=weight, order=1)

schedule = Schedule.objects.create(
    user=ada, name="Until spring", start_date=date(2026, 11, 2), is_active=True, is_loop=True
)
ScheduleStep.objects.create(schedule=schedule, workout=workout, duration=20)

for number, what, reps, weight, notes in SESSIONS:
    when = date(2026, 11, number)
    WorkoutSession.objects.create(user=ada, workout=workout, date=when, notes=notes)
    WorkoutLog.objects.create(user=ada, workout=workout, date=when, exercise_base=bases[what], reps=reps, weight=weight)

for week, weight in enumerate(WEIGHTS):
    WeightEntry.objects.create(user=ada, date=date(2026, 10, 5) + timedelta(weeks=week), weight=weight)

foods = {}
for name, values in FOODS.items():
    nutrients = dict(zip(["energy", "protein", "carbohydrates", "fat"], values, strict=True))
    foods[name] = Ingredient.objects.create(name=name, language=english, status=Ingredient.STATUS_ACCEPTED, **nutrients)

for month, (name, meals) in enumerate(PLANS.items(), 9):
    plan = NutritionPlan.objects.create(user=ada, language=english, description=name)
    backdate(plan, date(2026, month, 12))
    for order, (title, hour, items) in enumerate(meals, 1):
        meal = Meal.objects.create(plan=plan, name=title, time=time(hour), order=order)
        for food, grams in items.items():
            MealItem.objects.create(meal=meal, ingredient=foods[food], amount=grams, order=1)

for item in MealItem.objects.filter(meal__plan=plan):
    when = datetime.combine(date(2026, 12, 7), item.meal.time, UTC)
    LogItem.objects.create(plan=plan, meal=item.meal, ingredient=item.ingredient, amount=item.amount, datetime=when)
