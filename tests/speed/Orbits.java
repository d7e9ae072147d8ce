/** Doubles: bodies that attract each other. */
public class Orbits {
    static class Body {
        double x, y, z, vx, vy, vz, mass;
    }

    static void advance(Body[] bodies, double time) {
        for (Body one : bodies) {
            for (Body other : bodies) {
                double dx = other.x - one.x, dy = other.y - one.y, dz = other.z - one.z;
                double square = dx * dx + dy * dy + dz * dz + 0.01;
                double pull = time * other.mass / (square * Math.sqrt(square));
                one.vx += dx * pull;
                one.vy += dy * pull;
                one.vz += dz * pull;
            }
        }
        for (Body body : bodies) {
            body.x += body.vx * time;
            body.y += body.vy * time;
            body.z += body.vz * time;
        }
    }

    public static void main(String[] args) {
        Body[] bodies = new Body[40];
        for (int i = 0; i < bodies.length; i++) {
            Body body = bodies[i] = new Body();
            body.x = i % 5;
            body.y = i % 7;
            body.z = i % 3;
            body.mass = 1 + i / 10.0;
        }
        for (int step = 0; step < 100_000; step++) {
            advance(bodies, 0.0001);
        }
        System.out.println((long) (bodies[0].x * 1e6));
    }
}
