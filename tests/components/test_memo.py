from scythe_rules.components.memo import MOST_ENTRIES, memo


def test_a_memo_remembers_until_it_is_full():
    asked = []
    double = memo(lambda number: asked.append(number) or 2 * number)
    assert [double(3), double(3)] == [6, 6]
    assert asked == [3]
    for number in range(4, 4 + MOST_ENTRIES):
        assert double(number) == 2 * number
    assert double(3) == 6
    assert asked.count(3) == 2
