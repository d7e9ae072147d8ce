import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

/** A change to either class passes this, so only a report can say which is meant. */
class FareTest {
    @Test
    void both() {
        assertEquals(11, Peak.surcharge(Luggage.surcharge(10)));
    }
}
