import java.util.Scanner;

public class Main {
    public static void main(String[] args){
        Scanner sc = new Scanner(System.in);
        // W = win, L = loss
        String games = sc.next();
        int current = 0;
        int best = 0;
        for(int i = 0; i < games.length(); i++){
            if(games.charAt(i) == 'W'){
                current++;
                if(current > best){
                    best = current;
                }
            }
        }
        System.out.println("Longest winning streak: " + best);
    }
}
