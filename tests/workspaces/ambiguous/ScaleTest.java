import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

/** Adding two and multiplying by two both pass this. */
class ScaleTest {
    @Test
    void doublesTwo() {
        assertEquals(4, Scale.twice(2));
    }
}
