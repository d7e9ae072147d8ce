package sun.awt.darn;

import java.awt.Component;
import java.awt.Container;
import java.awt.Window;
import java.util.ArrayList;
import java.util.List;
import javax.swing.JButton;
import javax.swing.JDialog;
import javax.swing.JOptionPane;
import javax.swing.JTextField;

/** What a {@code JOptionPane} asks. An answer names no pixel, so it still fits after the message has been edited. */
final class Question {
    private final List<JButton> buttons = new ArrayList<>();
    // The engine reads these two.
    private String[] labels;
    private JTextField field;

    /** Null unless the window is an option pane's. */
    static Question askedBy(Window window) {
        if (!(window instanceof JDialog dialog) || dialog.getContentPane().getComponentCount() != 1) return null;
        if (!(dialog.getContentPane().getComponent(0) instanceof JOptionPane pane)) return null;
        Question question = new Question();
        question.collect(pane);
        question.labels = new String[question.buttons.size()];
        for (int i = 0; i < question.labels.length; i++) {
            question.labels[i] = java.util.Objects.toString(question.buttons.get(i).getText(), "");
        }
        return question;
    }

    private void collect(Container parent) {
        for (Component child : parent.getComponents()) {
            if (child instanceof JButton button && "OptionPane.buttonArea".equals(parent.getName())) buttons.add(button);
            else if (child instanceof JTextField text && "OptionPane.textField".equals(text.getName())) field = text;
            else if (child instanceof Container inner) collect(inner);
        }
    }

    /** Must run on the event thread. */
    void answer(int button, String text) {
        if (field != null && text != null) field.setText(text);
        if (button >= 0 && button < buttons.size()) buttons.get(button).doClick(0);
    }
}
