import java.awt.*;
import java.awt.event.*;
import java.util.ArrayList;
import java.util.List;
import javax.swing.*;

public class Bounce extends JPanel {
    static class Ball {
        double x, y, dx = 2, dy;
        Color colour;
    }

    final List<Ball> balls = new ArrayList<>();

    void drop(int x, int y) {
        Ball ball = new Ball();
        ball.x = x;
        ball.y = y;
        ball.colour = Color.getHSBColor(balls.size() * 0.17f, 0.7f, 1f);
        balls.add(ball);
    }

    void tick() {
        for (Ball ball : balls) {
            if (ball.x < 12 || ball.x > getWidth() - 12) ball.dx = -ball.dx;
            if (ball.y > getHeight() - 12) ball.dy = -Math.abs(ball.dy);
            else ball.dy += 0.3;
            ball.x += ball.dx;
            ball.y += ball.dy;
        }
        repaint();
    }

    @Override
    protected void paintComponent(Graphics g) {
        super.paintComponent(g);
        for (Ball ball : balls) {
            g.setColor(ball.colour);
            g.fillOval((int) ball.x - 12, (int) ball.y - 12, 24, 24);
        }
    }

    public static void main(String[] args) {
        Bounce box = new Bounce();
        box.setPreferredSize(new Dimension(320, 220));
        box.setBackground(new Color(25, 30, 50));
        box.drop(40, 40);
        box.addMouseListener(new MouseAdapter() {
            @Override
            public void mousePressed(MouseEvent e) {
                box.drop(e.getX(), e.getY());
            }
        });
        JFrame frame = new JFrame("Bounce");
        frame.add(box);
        frame.pack();
        frame.setVisible(true);
        new Timer(20, e -> box.tick()).start();
    }
}
