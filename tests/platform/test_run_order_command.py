from click.testing import CliRunner

from osmia_platform.cli import main


def test_the_sheet_is_written_as_csv_with_labels_kept_as_text(tmp_path):
    sheet = tmp_path / "order.csv"
    outcome = CliRunner().invoke(main, ["run-order", "mint", "=1+1", "--days", "2", "-o", sheet])
    assert outcome.exit_code == 0
    header, *rows = sheet.read_text("utf-8-sig").splitlines()
    assert header == "sample,day,position,label,specimen,replicate,role"
    assert len(rows) == 2 * 6 * 2 + 2 * 3
    assert {row.split(",")[3] for row in rows} == {"blank", "mint", "'=1+1"}


def test_an_impossible_design_is_refused_and_leaves_no_file(tmp_path):
    sheet = tmp_path / "order.csv"
    outcome = CliRunner().invoke(main, ["run-order", "a", "b", "--days", "99", "-o", sheet])
    assert outcome.exit_code == 1
    assert "fewer days or more specimens" in outcome.output
    assert not sheet.exists()
