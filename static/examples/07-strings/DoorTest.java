import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

/** These are JUnit 4 tests. JUnit 3, 5 and 6 work too. */
public class DoorTest {
    private final Door door = new Door("sesame");

    @Test
    public void opensForThePassword() {
        assertTrue(door.opensFor(" sesame "));
    }

    @Test
    public void staysShutForOthers() {
        assertFalse(door.opensFor("barley"));
        assertFalse(door.opensFor("sesame seed"));
    }
}
