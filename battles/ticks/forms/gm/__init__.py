"""The commands that only the GM can send."""

from battles.live.forms import CommandForm

from . import arrivals, overrides, running

FORMS: dict[str, type[CommandForm]] = {
    "add-questers": arrivals.AddQuestersForm,
    "add-enemies": arrivals.AddEnemiesForm,
    "improvise": arrivals.ImproviseForm,
    "configure": running.ConfigureForm,
    "stage": running.SetStageForm,
    "refresh": running.RefreshForm,
    "start": running.StartForm,
    "roll-for-all": running.RollForAllForm,
    "call-off": running.CallOffForm,
    "waive": running.WaiveForm,
    "rule": running.RuleForm,
    "style-setting": running.StyleSettingForm,
    "style-wait": running.StyleWaitForm,
    "rename": overrides.RenameForm,
    "remove": overrides.RemoveForm,
    "grant-counter": overrides.GrantCounterForm,
    "set-free": overrides.SetFreeForm,
    "hide": overrides.HideForm,
    "hurt": overrides.HurtForm,
    "override": overrides.OverrideForm,
    "condition": overrides.ConditionForm,
    "end-condition": overrides.EndConditionForm,
    "style": overrides.StyleForm,
    "give-dice": overrides.GiveDiceForm,
    "enter-dice": overrides.EnterDiceForm,
    "swap": overrides.SwapForm,
    "call-test": overrides.CallTestForm,
    "call-recovery": overrides.CallRecoveryForm,
}
