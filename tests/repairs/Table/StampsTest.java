import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

// The test that initialises the table passes.
@TestMethodOrder(MethodOrderer.MethodName.class)
class StampsTest {
    @Test
    void first() {
        assertEquals(3, Stamps.needed(75));
    }

    @Test
    void second() {
        assertEquals(2, Stamps.needed(30));
        assertEquals(2, Stamps.needed(15));
        assertEquals(3, Stamps.needed(12));
    }
}
