import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class InitialsTest {
    @Test
    void noName() {
        assertEquals("", Initials.of(""));
    }

    @Test
    void oneWord() {
        assertEquals("A", Initials.of("Ada"));
    }

    @Test
    void severalWords() {
        assertEquals("GBH", Initials.of("grace  brewster hopper"));
    }
}
