import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.Test;

class RangeTest {
    final Range teens = new Range(13, 20);

    @Test
    void size() {
        assertEquals(7, teens.size());
        assertEquals(3, new Range(2, 5).size());
    }

    @Test
    void holdsItsStart() {
        assertTrue(teens.contains(13));
        assertFalse(teens.contains(12));
    }

    @Test
    void stopsBeforeItsEnd() {
        assertTrue(teens.contains(19));
        assertFalse(teens.contains(20));
    }

    @Test
    void mayBeEmpty() {
        assertTrue(new Range(4, 4).isEmpty());
    }
}
