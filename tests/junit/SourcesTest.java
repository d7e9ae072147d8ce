import static org.junit.jupiter.api.Assertions.*;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.*;

class SourcesTest {
    static final List<String> WORDS = List.of("a", "bb");

    @ParameterizedTest
    @ValueSource(ints = {1, -2})
    void widens(double number) {
        assertTrue(number > 0);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-7, Double.NaN, Double.POSITIVE_INFINITY})
    void doubles(double number) {
        assertTrue(number > 0);
    }

    @ParameterizedTest
    @ValueSource(chars = {'a', ' '})
    void characters(char letter) {
        assertTrue(Character.isLetter(letter));
    }

    @ParameterizedTest
    @NullAndEmptySource
    @ValueSource(strings = {" ", "x"})
    void blanks(String text) {
        assertTrue(text.isBlank());
    }

    @ParameterizedTest
    @EmptySource
    void emptyList(List<String> list) {
        assertEquals(List.of(), list);
    }

    @ParameterizedTest
    @CsvSource(value = {"a, 1", "'a, b', 4", "'', 0", ", -1", "  a b  ,3", "'it''s', 4", "NONE, -1", "it's, 4", "' a', 2"}, nullValues = "NONE")
    void lengths(String text, int length) {
        assertEquals(length, text == null ? -1 : text.length());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # date     | day
            2024-02-29 | THURSDAY
            2024-03-01 | MONDAY
            not a date | MONDAY
            """)
    void converts(LocalDate date, DayOfWeek day) {
        assertEquals(day, date.getDayOfWeek());
    }

    @ParameterizedTest
    @CsvFileSource(resources = "/table.csv", numLinesToSkip = 1)
    void fromAFile(String word, int length) {
        assertEquals(length, word.length());
    }

    @ParameterizedTest
    @EnumSource(names = {"SATURDAY", "MONDAY"})
    void weekend(DayOfWeek day) {
        assertTrue(day.getValue() > 5);
    }

    @ParameterizedTest
    @EnumSource(value = DayOfWeek.class, mode = EnumSource.Mode.MATCH_ALL, names = "T.*")
    void matching(DayOfWeek day) {
        assertEquals(DayOfWeek.TUESDAY, day);
    }

    static Stream<Arguments> sums() {
        return Stream.of(Arguments.of(new int[] {1, 2}, 3L), Arguments.of(Named.of("none", new int[0]), 1));
    }

    @ParameterizedTest
    @MethodSource
    void sums(int[] numbers, long sum) {
        assertEquals(sum, IntStream.of(numbers).sum());
    }

    static Stream<int[][]> grids() {
        return Stream.of(new int[2][2], new int[1][1]);
    }

    @ParameterizedTest
    @MethodSource("grids")
    void grids(int[][] grid) {
        assertEquals(2, grid.length);
    }

    @ParameterizedTest
    @MethodSource("missing")
    void withoutASource(int number) {}

    @ParameterizedTest
    @FieldSource("WORDS")
    void fromAField(String word) {
        assertEquals(1, word.length());
    }
}
