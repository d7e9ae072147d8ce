import static org.junit.Assert.assertEquals;

import java.util.List;
import org.junit.Before;
import org.junit.Test;

public class GradeBookTest {
    private final GradeBook book = new GradeBook();

    @Before
    public void fill() {
        book.add("a", 60);
        book.add("a", 70);
        book.add("b", 90);
    }

    @Test
    public void averagesMarks() {
        assertEquals(65, book.average("a"), 0.001);
    }

    @Test
    public void ranksTheBestFirst() {
        assertEquals(List.of("b", "a"), book.ranking());
    }

    @Test
    public void givesZeroWithoutMarks() {
        assertEquals(0, book.average("c"), 0.001);
    }
}
