import java.util.ArrayList;

public class Main {
    public static void main(String[] args) {
        ArrayList<String> planets = new ArrayList<>();
        planets.add("Mercury");
        planets.add("Venus");
        planets.add("Earth");
        planets.add("Mars");

        System.out.println("The inner planets:");
        for (int i = 0; i < planets.size(); i++) {
            System.out.println(i + ". " + planets.get(i));
        }
    }
}
