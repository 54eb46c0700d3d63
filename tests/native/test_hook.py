"""Which Pythons get the compiled build."""

import sysconfig

import pytest

from native import hook


def built(monkeypatch, tmp_path, wanted, *, free_threaded):
    """Whether the hook starts the compiler."""
    ran = []

    def run(command, **_):
        ran.append(command)
        return hook.subprocess.CompletedProcess(command, 0)

    monkeypatch.setenv(hook.SWITCH, wanted)
    monkeypatch.setattr(hook.subprocess, "run", run)
    monkeypatch.setattr(sysconfig, "get_config_var", {"Py_GIL_DISABLED": int(free_threaded)}.get)
    compiling = hook.CompileHook(str(tmp_path), {}, None, None, str(tmp_path), "wheel")
    compiling.initialize("standard", {})
    compiling.finalize("standard", {}, "")
    return bool(ran)


@pytest.mark.parametrize("free_threaded", [False, True])
def test_a_free_threaded_python_gets_the_pure_build(monkeypatch, tmp_path, free_threaded):
    assert built(monkeypatch, tmp_path, "auto", free_threaded=free_threaded) != free_threaded


def test_insisting_on_the_compiled_build_there_fails(monkeypatch, tmp_path, capsys):
    with pytest.raises(SystemExit):
        built(monkeypatch, tmp_path, "compiled", free_threaded=True)
    assert "needs CPython with the GIL" in capsys.readouterr().err
