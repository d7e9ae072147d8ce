import java.awt.*;
import javax.swing.*;

public class Form {
    public static void main(String[] args) {
        JFrame frame = new JFrame("Form");
        JTextField name = new JTextField();
        JButton ask = new JButton("Ask");
        ask.addActionListener(event -> {
            String age = JOptionPane.showInputDialog(frame, "How old?");
            String thread = SwingUtilities.isEventDispatchThread() ? "the event thread" : "another";
            System.out.println(name.getText() + " is " + age + ", on " + thread);
        });
        JPanel row = new JPanel(new GridLayout(1, 2));
        row.setPreferredSize(new Dimension(200, 40));
        row.add(name);
        row.add(ask);
        frame.add(row);
        frame.setDefaultCloseOperation(JFrame.EXIT_ON_CLOSE);
        frame.pack();
        frame.setVisible(true);
    }
}
