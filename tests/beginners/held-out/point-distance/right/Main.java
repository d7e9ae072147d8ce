import java.util.Scanner;

class Point {
    double x, y;

    Point(double x, double y) {
        this.x = x;
        this.y = y;
    }

    double distanceTo(Point other) {
        double dx = x - other.x;
        double dy = y - other.y;
        return Math.sqrt(dx * dx + dy * dy);
    }
}

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        Point p = new Point(sc.nextDouble(), sc.nextDouble());
        Point q = new Point(sc.nextDouble(), sc.nextDouble());
        System.out.printf("%.2f\n", p.distanceTo(q));
    }
}
