from apps.datasets.datasets import create_dataset
from apps.datasets.selection import samples_of
from apps.imports.drafts import create_draft
from apps.imports.remembering import layout_for_dataset, offer_from_team
from osmia.readers import Layout, preview
from tests.fixtures.uploads import curve, recordings, sources

LAYOUT = {"path": "{label}/{bottle}_r{repeat}.csv", "ambient": ["MQ7"], "rate_hz": 4}
MORE = {"sage/s1_r1.csv": curve(91), "dill/d1_r2.csv": curve(92)}


def offered(access, files):
    draft = create_draft(access, None, "New", 1, 1)
    return offer_from_team(draft, sources(files), preview(sources(files)))


def test_more_files_for_a_dataset_are_read_as_the_last_ones_were(bring, empty):
    bring(recordings(), LAYOUT)
    bring(MORE)
    sample = samples_of(empty).get(key="dill/d1_r2")
    assert sample.attributes == {"label": "dill", "bottle": "d1", "repeat": "2"}


def test_it_is_not_used_for_other_channels_or_other_file_names(bring, empty):
    bring(recordings(), LAYOUT)
    assert layout_for_dataset(empty, sources(MORE)) == Layout.parse(LAYOUT)
    assert layout_for_dataset(empty, sources(recordings(channels=("A", "B", "MQ7")))) == Layout()
    assert layout_for_dataset(empty, sources(MORE | {"sage/odd.csv": curve(93)})) == Layout()


def test_a_layout_that_failed_is_not_remembered(bring, empty):
    bring(recordings(), LAYOUT)
    assert bring(recordings(seed=1), LAYOUT | {"rate_hz": 9}).job.status == "failed"
    assert layout_for_dataset(empty, sources(MORE)).rate_hz == 4


def test_another_dataset_is_only_offered_it_and_another_team_is_not(bring, owner, outsider):
    earlier = bring(recordings(), LAYOUT)
    assert layout_for_dataset(create_dataset(owner, "Other"), sources(MORE)) == Layout()
    assert offered(owner, MORE) == earlier
    assert offered(outsider, MORE) is None


def test_an_equal_number_of_unnamed_columns_is_no_reason_to_offer_it(bring, owner):
    unnamed = {path: data.split(b"\n", 1)[1] for path, data in recordings().items()}
    assert bring(unnamed, {"ambient": [1], "rate_hz": 4}).job.status == "succeeded"
    assert offered(owner, unnamed) is None
