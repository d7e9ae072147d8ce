// Tally: javax.swing.JLabel.setText 2 1
import javax.swing.*;

class Swing {
    static class Status extends JLabel {
        void setMood(int mood) {
            repaint();
        }
    }

    public static void main(String[] args) throws Exception {
        Status status = new Status();
        status.setText("not yet shown");
        JFrame frame = new JFrame();
        frame.add(status);
        frame.pack();
        frame.setVisible(true);
        SwingUtilities.invokeAndWait(() -> status.setText("on the event thread"));
        status.setMood(1);
        status.setText("on main");
        System.exit(0);
    }
}
