import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class DigitsTest {
    @Test
    void addsTheDigits() {
        assertEquals(0, Digits.sum(0));
        assertEquals(1, Digits.sum(100));
        assertEquals(10, Digits.sum(2026));
    }
}
