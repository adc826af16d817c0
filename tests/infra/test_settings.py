import pytest

from ransen.infra.settings import Settings, SettingsError


def test_a_worker_gets_the_same_settings_through_its_environment():
    settings = Settings(rate_limit=0, database_statement_cache=False, feed_check_s=0.5, admin_token="123")
    assert Settings.from_environment(settings.to_environment()) == settings


def test_an_empty_variable_counts_as_unset():
    assert Settings.from_environment({"RANSEN_PUBLIC_URL": "", "RANSEN_PORT": " "}) == Settings()


@pytest.mark.parametrize(
    ("variable", "text"),
    [
        ("RANSEN_PORT", "eighty"),
        ("RANSEN_WORKERS", "0"),
        ("RANSEN_RATE_LIMIT", "-1"),
        ("RANSEN_DATABASE_POOL_SIZE", "2"),
        ("RANSEN_PUBLIC_URL", "example.org"),
        ("RANSEN_DATABASE_URL", "mysql://user:hunter2@localhost/ransen"),
        ("RANSEN_REDIS_URL", "localhost:6379"),
    ],
)
def test_a_bad_value_is_refused_by_the_name_of_its_variable(variable, text):
    with pytest.raises(SettingsError, match=variable) as refusal:
        Settings.from_environment({variable: text})
    assert "hunter2" not in str(refusal.value)


def test_printing_the_settings_shows_no_secret():
    assert "hunter2" not in repr(Settings(admin_token="hunter2", database_url="postgresql://u:hunter2@h/d"))


@pytest.mark.parametrize(
    ("settings", "url"),
    [
        (Settings(), "http://127.0.0.1:8000"),
        (Settings(host="0.0.0.0", port=81), "http://localhost:81"),
        (Settings(host="::1"), "http://[::1]:8000"),
        (Settings(public_url="https://table.example/"), "https://table.example"),
    ],
)
def test_links_start_with_an_address_that_a_browser_can_open(settings, url):
    assert settings.base_url == url
