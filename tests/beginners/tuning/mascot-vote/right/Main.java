import java.util.LinkedHashMap;
import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        LinkedHashMap<String, Integer> votes = new LinkedHashMap<>();
        System.out.println("Enter the votes, then end");
        String vote = sc.next();
        while (!vote.equals("end")) {
            votes.put(vote, votes.getOrDefault(vote, 0) + 1);
            vote = sc.next();
        }

        String winner = "none";
        int most = 0;
        for (String animal : votes.keySet()) {
            int count = votes.get(animal);
            System.out.println(animal + ": " + count);
            if (count > most) {
                most = count;
                winner = animal;
            }
        }
        System.out.println("The new mascot is: " + winner);
    }
}
