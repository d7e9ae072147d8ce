import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

// Mending only one method breaks the test that compares the two.
class FaresTest {
    @Test
    void outward() {
        assertEquals(33, Fares.outward(11));
        assertEquals(12, Fares.outward(4));
    }

    @Test
    void bothWays() {
        assertEquals(Fares.outward(7), Fares.homeward(7));
    }
}
