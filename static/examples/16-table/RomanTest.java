import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RomanTest {
    @ParameterizedTest
    @CsvSource({
        "0, ''",
        "1, I",
        "4, IV",
        "18, XVIII",
        "90, XC",
        "2026, MMXXVI",
    })
    void writes(int number, String numeral) {
        assertEquals(numeral, Roman.of(number));
    }
}
