import junit.framework.TestCase;

public class OldStyleTest extends TestCase {
    static int tornDown;
    private StringBuilder log;

    public OldStyleTest(String name) {
        super(name);
    }

    protected void setUp() {
        log = new StringBuilder("set up");
    }

    protected void tearDown() {
        tornDown++;
    }

    public void testSetUpRan() {
        assertEquals("set up", log.toString());
    }

    public void testFails() {
        assertEquals(1, 2);
    }

    public void testThrows() {
        throw new IllegalStateException();
    }

    public void testZ_comesAfterATearDown() {
        assertTrue(tornDown > 0);
    }

    public void helper() {
        fail();
    }

    public static class Inheriting extends OldStyleTest {
        public Inheriting(String name) {
            super(name);
        }

        public void testFails() {}
    }
}
