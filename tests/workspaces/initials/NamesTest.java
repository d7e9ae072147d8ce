import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

/** No sketch passes this. */
class NamesTest {
    @Test
    void initials() {
        assertEquals("AL", Names.initials("Ada Lovelace"));
        assertEquals("GBH", Names.initials("Grace Brewster Hopper"));
    }
}
