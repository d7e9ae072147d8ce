import java.util.Linkedlist; // error: Did you mean `LinkedList`? [fix]
import org.example.Widget; // error: the package `org.example`

/** What follows from a mistake gets no message of its own. */
class Consequences {
    static class Panel extends Widget {
        Panel() { super(1, 2); }
        @Override void paint() { repaint(width + super.height()); }
    }

    Widget widget;
    LinkedList<Widget> widgets = new LinkedList<>();

    Widget make(Widget other, long size) { return 1; }

    void uses(int kind) {
        make(1, 2);
        widget = 1.5;
        widget.listen(event -> event.source());
        widgets.get(0).anything()[1]++;
        Runnable task = new Panel();
        new StringBuilder().append(new Panel());
        for (var part : widget) part.draw();
        switch (kind) {
            case Widget.BUTTON -> {}
            default -> {}
        }
    }

    void repeats(String text) {
        undeclared = 1; // error: Cannot find a variable named `undeclared`
        undeclared++;
        text.shout(); // error: has no method named `shout`
        text.shout();
    }
}
