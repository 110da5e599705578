package dev.workboard.maintenance.importing;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Jira's words in French, German, Spanish, Portuguese, Japanese and Chinese, each with its English one. */
final class Translations {
    static final Map<String, String> HEADERS = table("""
            Summary: Résumé, Zusammenfassung, Resumen, Resumo, 要約, 概要, 摘要
            Issue key: Clé de ticket, Clé de la demande, Vorgangsschlüssel, Clave de incidencia, Chave da item, Chave do item, Chave da pendência, 課題キー, 问题关键字, 事务关键字, 事务密钥
            Issue id: ID de ticket, ID de la demande, Vorgangs-ID, ID de la incidencia, ID da item, ID do item, ID da pendência, 課題 ID, 问题ID, 事务 ID
            Status: État, Estado, Situação, ステータス, 状态
            Status Category: Catégorie d'état, Statuskategorie, Categoría de estado, Categoria do status, ステータス カテゴリ, ステータス カテゴリー, 状态类别
            Priority: Priorité, Priorität, Prioridad, Prioridade, 優先度, 优先级
            Resolution: Résolution, Lösung, Resolución, Resolução, 解決状況, 解决结果, 解决方案
            Assignee: Responsable, Personne assignée, Zugewiesene Person, Bearbeiter, Persona asignada, Responsável, 担当者, 经办人
            Created: Création, Erstellt, Creada, Criado, 作成日, 创建日期, 已创建
            Updated: Mise à jour, Aktualisiert, Actualizada, Atualizado, Atualizado(a), 更新日, 已更新, 更新日期
            Resolved: Résolu, Résolue, Erledigt, Resuelta, Resolvido, 解決日, 已解决
            Description: Descriptif, Beschreibung, Descripción, Descrição, 説明, 描述
            Environment: Environnement, Umgebung, Entorno, Ambiente, 環境, 环境
            Labels: Étiquettes, Stichwörter, Etiquetas, Categorias, Rótulos, ラベル, 标签
            Comment: Commentaire, Kommentar, Comentario, Comentar, Comentário, コメント, 评论, 备注
            Parent key: Clé parent, Übergeordneter Schlüssel, Clave principal, Chave pai, 親キー, 父项关键字
            Parent: Übergeordnet, Principal, Pai, 親, 父项
            """);

    /** Statuses, their categories and resolutions. */
    static final Map<String, String> STATUSES = table("""
            To Do: À faire, A faire, Ouvert, Zu erledigen, Aufgaben, Offen, Tareas por hacer, Por hacer, Abierta, Tarefas pendentes, Itens pendentes, A fazer, Aberto, 未着手, オープン, 待办, 开放
            In Progress: En cours, In Arbeit, Wird ausgeführt, En curso, En progreso, Em andamento, Em progresso, 進行中, 处理中, 正在进行, 进行中
            In Review: En cours de revue, Wird überprüft, En revisión, Em análise, レビュー中, 审查中
            Done: Terminé, Terminé(e), Fini, Résolu, Fermé, Fertig, Erledigt, Geschlossen, Finalizada, Listo, Resuelta, Cerrada, Concluído, Itens concluídos, Resolvido, Fechada, 完了, 解決済み, クローズ, 完成, 已完成, 已解决, 已关闭
            Cancelled: Annulé, Doublon, Abgebrochen, Duplikat, Cancelada, Cancelado, Duplicado, 対応しない, 重複, 已取消, 重复
            """);

    static final Map<String, String> PRIORITIES = table("""
            Highest: La plus élevée, Höchste, Más alta, Mais alta, Altíssima, 最高
            High: Élevée, Haute, Hoch, Alta, 高
            Medium: Moyenne, Mittel, Media, Média, 中
            Low: Faible, Basse, La plus basse, Niedrig, Gering, Niedrigste, Baja, Más baja, Baixa, Mais baixa, 低, 最低
            """);

    /** What stands in the place of a resolution while there is none, in lower case. */
    static final Set<String> UNRESOLVED = Set.of(
            "unresolved",
            "non résolu",
            "nicht erledigt",
            "sin resolver",
            "não resolvido",
            "não resolvida",
            "未解決",
            "未解决");

    private Translations() {}

    /** Reads lines of an English word, a colon and its translations. The keys are as {@link SheetColumn#plain} makes them. */
    private static Map<String, String> table(String lines) {
        Map<String, String> english = new HashMap<>();
        lines.lines()
                .map(line -> Pattern.compile("[:,] ").splitAsStream(line).toList())
                .forEach(words ->
                        words.stream().skip(1).forEach(word -> english.put(SheetColumn.plain(word), words.get(0))));
        return Map.copyOf(english);
    }
}
