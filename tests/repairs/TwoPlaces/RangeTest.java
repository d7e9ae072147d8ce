import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RangeTest {
    @ParameterizedTest
    @CsvSource({"2, false", "3, true", "5, true", "8, true", "9, false"})
    void contains(int n, boolean expected) {
        assertEquals(expected, new Range(3, 8).contains(n));
    }

    @Test
    void width() {
        assertEquals(5, new Range(3, 8).width());
        assertEquals(9, new Range(-2, 7).width());
    }
}
