import pytest
import system_libraries


@pytest.mark.parametrize(
    ("manager", "advice"),
    [
        ("apt-get", "sudo apt-get install -y --no-install-recommends libxcb-cursor0"),
        ("dnf", "sudo dnf install -y xcb-util-cursor"),
        ("zypper", "equivalents of these Debian packages:\n  libxcb-cursor0"),
    ],
)
def test_without_root_it_prints_the_exact_command(monkeypatch, manager, advice):
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setattr("shutil.which", lambda name: name == manager)
    monkeypatch.setattr(system_libraries, "_as_root", lambda: None)
    monkeypatch.setattr(system_libraries, "_font_files", lambda: {"Any.ttf"})
    monkeypatch.setattr(system_libraries, "_loads", lambda name: name != "libxcb-cursor.so.0")
    with pytest.raises(SystemExit) as stopped:
        system_libraries.ensure_qt_libraries(for_tests=False)
    assert stopped.value.code.endswith(advice)
