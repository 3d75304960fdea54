import optuna
from optuna_dashboard import save_note

optuna.logging.set_verbosity(optuna.logging.WARNING)
for name in ["tomato-yield", "bean-spacing", "old-test", "compost-mix"]:
    study = optuna.create_study(storage="sqlite:///studies.db", study_name=name, direction="maximize")
    for litres, kilos in [(1, 2.5), (2, 7.25), (3, 4.0)]:
        study.enqueue_trial({"litres": litres})
        trial = study.ask()
        trial.suggest_int("litres", 1, 3)
        study.tell(trial, kilos)
    save_note(study, "Started in March.")
