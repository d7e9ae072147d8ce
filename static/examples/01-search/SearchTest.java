import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class SearchTest {
    final int[] numbers = {10, 20, 30, 40, 50};

    @Test
    void findsTheFirst() {
        assertEquals(0, Search.indexOf(numbers, 10));
    }

    @Test
    void findsTheMiddle() {
        assertEquals(2, Search.indexOf(numbers, 30));
    }

    @Test
    void findsEveryOne() {
        for (int i = 0; i < numbers.length; i++) {
            assertEquals(i, Search.indexOf(numbers, numbers[i]));
        }
    }

    @Test
    void missesWhatIsNotThere() {
        assertEquals(-1, Search.indexOf(numbers, 5));
        assertEquals(-1, Search.indexOf(numbers, 35));
        assertEquals(-1, Search.indexOf(numbers, 99));
    }
}
