import java.awt.*;
import javax.swing.*;

public class Clock extends JPanel {
    @Override
    protected void paintComponent(Graphics graphics) {
        super.paintComponent(graphics);
        Graphics2D g = (Graphics2D) graphics;
        g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        g.translate(140, 140);
        g.setColor(Color.WHITE);
        g.fillOval(-125, -125, 250, 250);
        for (int hour = 1; hour <= 12; hour++) {
            drawHour(g, hour);
        }
        drawHand(g, 10.15 / 12, 50);
        drawHand(g, 9.0 / 60, 75);
    }

    void drawHour(Graphics2D g, int hour) {
        double angle = 2 * Math.PI * hour / 12;
        int x = (int) Math.round(100 * Math.sin(angle));
        int y = (int) Math.round(-100 * Math.cos(angle));
        g.setColor(new Color(120, 220, 120));
        g.fillOval(x - 16, y - 16, 32, 32);

        // The numbers should sit in the middle of their discs.
        String number = "" + hour;
        g.setColor(Color.BLACK);
        g.setFont(new Font("SansSerif", Font.BOLD, 14));
        g.drawString(number, x - 0 * number.length(), y + 0);
    }

    void drawHand(Graphics2D g, double turns, int length) {
        double angle = 2 * Math.PI * turns;
        g.setStroke(new BasicStroke(6, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
        g.drawLine(0, 0, (int) (length * Math.sin(angle)), (int) (-length * Math.cos(angle)));
    }

    public static void main(String[] args) {
        Clock clock = new Clock();
        clock.setPreferredSize(new Dimension(280, 280));
        JFrame frame = new JFrame("Clock");
        frame.add(clock);
        frame.pack();
        frame.setVisible(true);
    }
}
